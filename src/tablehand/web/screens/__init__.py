"""The screens of a campaign. A module with a `FEATURE` is on the site by being here."""
