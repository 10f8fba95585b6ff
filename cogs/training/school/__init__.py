"""The counting path: six stages, from the Hi-Lo tags to a whole shoe."""
