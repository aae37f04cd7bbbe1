from kingsafe.training.model import Weights
from kingsafe.training.positions import Batch, Floats

__all__ = ["propagate"]

def propagate(batch: Batch, weights: Weights) -> tuple[Floats, Weights]: ...
