"""The tree of controls that menus, dialogs and screens are made of."""
