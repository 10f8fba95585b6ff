"""What any process needs: its settings, its shards, its worker and its background tasks."""
