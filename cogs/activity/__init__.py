"""The panel's Activity page: players, hands and chips by week."""
