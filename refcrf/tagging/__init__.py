"""Models: words, typography and given labels in; fields with probabilities out."""
