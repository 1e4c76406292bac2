"""4e Warfare: companies, sieges and commanders on a grid."""
