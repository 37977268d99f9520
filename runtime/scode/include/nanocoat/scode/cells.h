/* Values in cells. A cell is always written whole, since a processor stalls on a load that is wider than the store. */
#ifndef NANOCOAT_SCODE_CELLS_H
#define NANOCOAT_SCODE_CELLS_H

#include <nanocoat/scode/memory.h>

NC_INLINE Cell nc_scode_int_cell(uint32_t value) { return (Cell){.bits = value}; }
NC_INLINE Cell nc_scode_address_cell(const void *address) { return (Cell){.bits = (uintptr_t)address}; }

NC_INLINE Cell nc_scode_float_cell(float value) { return nc_scode_int_cell(nc_scode_get_32(&value)); }
NC_INLINE float nc_scode_float(Cell cell) {
    float value;
    nc_scode_put_32(&value, (uint32_t)cell.bits);
    return value;
}

NC_INLINE uint64_t nc_scode_double_bits(double value) { return nc_scode_get_64(&value); }
NC_INLINE double nc_scode_double(uint64_t bits) {
    double value;
    nc_scode_put_64(&value, bits);
    return value;
}

/* These go cell by cell, which lets the compiler keep the cells of a translated method in registers. */
#if UINTPTR_MAX > UINT32_MAX
NC_INLINE uint64_t nc_scode_wide(const Cell *cells) { return cells[0].bits; }
NC_INLINE void nc_scode_set_wide(Cell *cells, uint64_t value) { cells[0].bits = value; }
#else
#ifdef IS_BIG_ENDIAN
enum { NC_SCODE_HIGH_CELL, NC_SCODE_LOW_CELL };
#else
enum { NC_SCODE_LOW_CELL, NC_SCODE_HIGH_CELL };
#endif
NC_INLINE uint64_t nc_scode_wide(const Cell *cells) {
    return (uint64_t)cells[NC_SCODE_HIGH_CELL].bits << 32 | cells[NC_SCODE_LOW_CELL].bits;
}
NC_INLINE void nc_scode_set_wide(Cell *cells, uint64_t value) {
    cells[NC_SCODE_HIGH_CELL].bits = (uint32_t)(value >> 32);
    cells[NC_SCODE_LOW_CELL].bits = (uint32_t)value;
}
#endif

#endif
