"""The menus and the toolbar: each module holds one menu and what its entries do."""
