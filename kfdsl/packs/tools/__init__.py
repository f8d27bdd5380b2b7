"""What commands do with a pack: export, compare, repair and start one."""
