"""The table: a scene to show (`scene`), a move in the making (`move`), keys (`page`), drawing."""
