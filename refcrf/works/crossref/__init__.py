"""Finds DOIs at Crossref, and checks printed ones. No other part of a run uses the network.

client.py    requests: pace, back-off and time-outs
cache.py     replies on disk
records.py   Crossref's records as works
checking.py  what to ask for each reference, and what the replies mean
"""
