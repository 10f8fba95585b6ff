"""The panel of `/casino settings`. A new setting is one entry in `topics`."""
