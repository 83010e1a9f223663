"""The app's screens: the table, and the menus, forms and pages that open over it."""
