"""The routes, by subject. They only translate: rules and state are the service's."""
