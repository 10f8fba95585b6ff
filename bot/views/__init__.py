"""State in, embeds and buttons out. Nothing here waits, stores or sends."""
