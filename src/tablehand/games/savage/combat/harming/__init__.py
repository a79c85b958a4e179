"""From a damage roll to Wounds and death."""
