"""The scenes that are not fights: setting one up, drawing it, and a part in it."""
