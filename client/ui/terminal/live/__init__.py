"""The pages of a live evening, which read a session: lobby, game, banners and menus."""
