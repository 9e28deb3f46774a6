"""Running students' code in other processes, so that a loop or a crash there costs nothing here."""
