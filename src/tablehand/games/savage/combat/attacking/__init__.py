"""An attack, from its options to the dice, and the kinds that are more than one blow."""
