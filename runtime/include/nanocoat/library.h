/* Compiles a library on its own. Each fragment becomes one function that serves every method with that body: its first
 * argument is a table with a function for each slot. The entries and class files become constant data. */
#ifndef NANOCOAT_LIBRARY_H
#define NANOCOAT_LIBRARY_H

#include <nanocoat/fragment.h>

enum { nc_here = 0 };

#define NC_FUNCTION(type, ...) static type NC_SELF(const nc_function *nc_links, __VA_ARGS__)
#define NC_FUNCTION_0(type) static type NC_SELF(const nc_function *nc_links)
#define NC_SLOT(slot, type, ...) typedef type (*nc_slot_##slot)(__VA_ARGS__);
#define NC_BOUND(slot) ((nc_slot_##slot)nc_links[slot])
#define NC_CATCHES(slot) ((nc_int(*)(nc_ref))nc_links[slot])(nc_self.thrown)
#define NC_ENTER() NC_CHECK_STACK()
#define NC_LEAVE() ((void)0)
#define NC_POLL() NC_POLL_COLLECTOR()
#define NC_LINE(site) __LINE__
#define NC_STORE_CHECKED(array, index, value, site) nc_store_element(array, index, value)

/* An entry, or one row of a class or module. */
typedef struct nc_record {
    /* The name of the macro that made it, such as "LNFA". Null ends a class or module. */
    const char *kind;
    /* Access flags, an nc_link_mode, or the length of a text. */
    uint32_t number;
    uint32_t count;
    /* Pointers to records and strings, or 64-bit numbers, or the bytes of a text. */
    const void *items;
    nc_function code;
} nc_record;

enum nc_link_mode { NC_STATIC, NC_VIRTUAL, NC_SPECIAL, NC_INTERFACE };

#define NC_LIST(type, ...)                                                                                             \
    sizeof((type[]){__VA_ARGS__}) / sizeof(type), (type const[]) { __VA_ARGS__ }
#define NC_POINTERS(...) NC_LIST(const void *, __VA_ARGS__)
#define NC_NUMBERS(...) NC_LIST(uint64_t, __VA_ARGS__)
#define NC_ENTRY(name, ...) static const nc_record name[] = {{__VA_ARGS__, 0}};

#define NC_CHAR(name, text) NC_ENTRY(name, "CHAR", sizeof(text) - 1, 0, text)
#define NC_RSRC(name, bytes) NC_ENTRY(name, "RSRC", sizeof(bytes) - 1, 0, bytes)
#define NC_INTS(name, ...) NC_ENTRY(name, "INTS", 0, NC_POINTERS((const void *)__VA_ARGS__))
#define NC_LNCL(name, text) NC_ENTRY(name, "LNCL", 0, NC_POINTERS(text))
#define NC_LNST(name, text) NC_ENTRY(name, "LNST", 0, NC_POINTERS(text))
#define NC_TYFI(name, text) NC_ENTRY(name, "TYFI", 0, NC_POINTERS(text))
#define NC_TYME(name, ...) NC_ENTRY(name, "TYME", 0, NC_POINTERS(__VA_ARGS__))
#define NC_LNFA(name, mode, ...) NC_ENTRY(name, "LNFA", mode, NC_POINTERS(__VA_ARGS__))
#define NC_LNMI(name, mode, ...) NC_ENTRY(name, "LNMI", mode, NC_POINTERS(__VA_ARGS__))
#define NC_LNVD(name, ...) NC_ENTRY(name, "LNVD", 0, NC_NUMBERS(__VA_ARGS__))
#define NC_LNVF(name, ...) NC_ENTRY(name, "LNVF", 0, NC_NUMBERS(__VA_ARGS__))
#define NC_LNVI(name, ...) NC_ENTRY(name, "LNVI", 0, NC_NUMBERS(__VA_ARGS__))
#define NC_LNVJ(name, ...) NC_ENTRY(name, "LNVJ", 0, NC_NUMBERS(__VA_ARGS__))
#define NC_VALN(name, ...) NC_ENTRY(name, "VALN", 0, NC_NUMBERS(__VA_ARGS__))

#define NC_ROW(kind, number, items) {kind, number, items, 0},
#define NC_CLASS(name, flags, ...) static const nc_record name[] = {NC_ROW("CLASS", flags, NC_POINTERS(__VA_ARGS__))
#define NC_FIELD(flags, ...) NC_ROW("FIELD", flags, NC_POINTERS(__VA_ARGS__))
#define NC_METHOD(flags, ...) NC_ROW("METHOD", flags, NC_POINTERS(__VA_ARGS__))
#define NC_ATTRIBUTE(...) NC_ROW("ATTRIBUTE", 0, NC_POINTERS(__VA_ARGS__))
#define NC_CODE(fragment, ...) {"CODE", 0, NC_POINTERS(__VA_ARGS__), (nc_function)(fragment)},
#define NC_LINES(...) NC_ROW("LINES", 0, NC_NUMBERS(__VA_ARGS__))
#define NC_REQUIRE(...) NC_ROW("REQUIRE", 0, NC_POINTERS(__VA_ARGS__))
#define NC_NAMES(...) NC_ROW("NAMES", 0, NC_POINTERS(__VA_ARGS__))
#define NC_MODULE(name) const nc_record name[] = {
#define NC_LIBRARY(...) NC_ROW("LIBRARY", 0, NC_POINTERS(__VA_ARGS__))
#define NC_HOLDS(class) NC_ROW("HOLDS", 0, NC_POINTERS(class))
#define NC_RESOURCE(name, bytes) NC_ROW("RESOURCE", 0, NC_POINTERS(name, bytes))
#define NC_END()                                                                                                       \
    { 0 }                                                                                                              \
    }                                                                                                                  \
    ;

#endif
