"""The table: what there is to show (`scene`), a move in the making (`move`) and the keys (`page`).

`story` and `lines` put it into words. The other modules draw.
"""
