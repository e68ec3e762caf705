"""The stages after labelling: --link (linking.py), --bibliography (libraries.py) and --lookup."""
