"""Runs the migrations in the transaction that `Database` hands over."""

from alembic import context

from kingsafe.service.store.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
