"""The verbs that every game shares or builds on."""
