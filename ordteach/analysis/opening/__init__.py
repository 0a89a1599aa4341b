"""From a file to its lines or sheets, without pandas. Surveys and rosters both start here."""
