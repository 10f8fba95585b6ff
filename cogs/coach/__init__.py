"""The coach, which grades every decision and explains the best move."""
