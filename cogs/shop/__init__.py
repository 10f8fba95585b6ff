"""The shop, where players spend chips on roles and titles."""
