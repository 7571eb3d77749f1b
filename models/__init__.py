"""The trained models. Inference only."""
