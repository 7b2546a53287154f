"""What every request passes before a route sees it: the site's names, the guards, and who is asking."""
