"""Everything that writes. A service checks, changes all or nothing, and tells others after."""
