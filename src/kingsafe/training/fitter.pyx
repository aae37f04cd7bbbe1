"""The compiled part of training: a network's errors on many positions, and their slopes."""

__all__ = ["propagate"]

include "propagation.py"
