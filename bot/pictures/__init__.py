"""PNG pictures. Import the module you need: this package alone does not load Pillow."""
