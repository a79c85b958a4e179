"""The frozen data of a campaign: its state, its steps and its facts."""
