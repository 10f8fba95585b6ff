"""Where Holecard keeps its files, unless it is told otherwise."""

import platformdirs

DATA_FOLDER = platformdirs.user_data_path("holecard", appauthor=False)
