"""Features, and the CRFs that weigh them."""
