"""From labelled corpora to models, and from models to scores."""
