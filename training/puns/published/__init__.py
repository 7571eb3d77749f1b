"""AmbiPun as published: the baseline that the shipped pipeline is measured against."""
