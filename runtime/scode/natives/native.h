/* For our natives of Sedona's stock kits. Each file's functions are named kit_Type_method, and have the parameters
 * that the kit declares. The merger finds them as it finds a platform's own, by reading the source. */
#ifndef NANOCOAT_SCODE_NATIVE_H
#define NANOCOAT_SCODE_NATIVE_H

#include <nanocoat/scode/machine.h>

/* All natives have this signature, whatever they need of it. */
#define NATIVE_PARAMETERS NC_UNUSED SedonaVM *vm, NC_UNUSED Cell *params

NC_INLINE Cell number(int64_t value) { return nc_scode_int_cell((uint32_t)value); }
NC_INLINE const char *string(SedonaVM *vm, Cell reference) { return (const char *)nc_scode_object(vm, reference); }

#endif
