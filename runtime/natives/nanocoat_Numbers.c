/* Multiplication of large numbers, by scanning the columns of the product. */
#include <nanocoat/intrinsics.h>

#ifdef NC_HAS_INT128

/* The longest operand, in limbs of 64 bits. Past it the JDK splits its numbers, or one of them is short. */
enum { MOST_LIMBS = 256 };

/* A column's sum of products. */
typedef struct column {
    nc_uint128 low;
    uint64_t high;
} column;

NC_INLINE void add_product(column *sum, uint64_t a, uint64_t b) {
    const nc_uint128 product = (nc_uint128)a * b;
    sum->low += product;
    sum->high += sum->low < product;
}

NC_INLINE uint64_t take_limb(column *sum) {
    const uint64_t limb = (uint64_t)sum->low;
    *sum = (column){(nc_uint128)sum->high << 64 | sum->low >> 64, 0};
    return limb;
}

/* Limbs have the least significant first. Returns how many there are, or 0 if the number does not fit. */
static nc_int to_limbs(nc_ref number, nc_int length, uint64_t *limbs) {
    if (length > 2 * MOST_LIMBS || !nc_has_span(number, 2, 0, length))
        return 0;
    const uint32_t *words = NC_DATA(number);
    for (nc_int i = 0, at = length - 1; at >= 0; i++, at -= 2)
        limbs[i] = (at > 0 ? (uint64_t)words[at - 1] << 32 : 0) | words[at];
    return (length + 1) / 2;
}

static void from_limbs(const uint64_t *limbs, nc_ref number, nc_int length) {
    uint32_t *words = NC_DATA(number);
    for (nc_int i = 0; i < length; i++)
        words[length - 1 - i] = (uint32_t)(limbs[i / 2] >> i % 2 * 32);
}

nc_int nc_multiply(nc_ref x, nc_int x_length, nc_ref y, nc_int y_length, nc_ref product) {
    uint64_t a[MOST_LIMBS];
    uint64_t b[MOST_LIMBS];
    uint64_t result[2 * MOST_LIMBS];
    const nc_int a_count = to_limbs(x, x_length, a);
    const nc_int b_count = to_limbs(y, y_length, b);
    if (!a_count || !b_count || !nc_has_span(product, 2, 0, x_length + y_length))
        return false;
    column sum = {0, 0};
    for (nc_int place = 0; place < a_count + b_count; place++) {
        const nc_int end = place < a_count ? place + 1 : a_count;
        for (nc_int i = place < b_count ? 0 : place - b_count + 1; i < end; i++)
            add_product(&sum, a[i], b[place - i]);
        result[place] = take_limb(&sum);
    }
    from_limbs(result, product, x_length + y_length);
    return true;
}

static bool is_below(const uint64_t *a, const uint64_t *b, nc_int count) {
    while (--count > 0 && a[count] == b[count])
        continue;
    return a[count] < b[count];
}

/* Returns the borrow. */
static bool subtract(uint64_t *a, const uint64_t *b, nc_int count) {
    bool borrows = false;
    for (nc_int i = 0; i < count; i++) {
        const nc_uint128 difference = (nc_uint128)a[i] - b[i] - borrows;
        a[i] = (uint64_t)difference;
        borrows = difference >> 64 != 0;
    }
    return borrows;
}

/* Adds to the product the multiple of the modulus that clears its lower half, column by column. The upper half then
 * takes the place of that multiplier's limbs, as they fall out of use. */
nc_int nc_multiply_montgomery(nc_ref x, nc_ref y, nc_ref modulus, nc_int length, nc_long inverse, nc_ref product) {
    uint64_t a[MOST_LIMBS];
    uint64_t b[MOST_LIMBS];
    uint64_t n[MOST_LIMBS];
    uint64_t m[MOST_LIMBS];
    const nc_int count = to_limbs(x, length, a);
    if (!count || length % 2 || !to_limbs(y, length, b) || !to_limbs(modulus, length, n) ||
        !nc_has_span(product, 2, 0, length))
        return false;
    column sum = {0, 0};
    for (nc_int place = 0; place < 2 * count; place++) {
        const bool is_lower = place < count;
        for (nc_int i = is_lower ? 0 : place - count + 1; i < (is_lower ? place : count); i++) {
            add_product(&sum, a[i], b[place - i]);
            add_product(&sum, m[i], n[place - i]);
        }
        if (is_lower) {
            add_product(&sum, a[place], b[0]);
            m[place] = (uint64_t)sum.low * (uint64_t)inverse;
            add_product(&sum, m[place], n[0]);
            take_limb(&sum);
        } else {
            m[place - count] = take_limb(&sum);
        }
    }
    for (uint64_t carry = take_limb(&sum); carry || !is_below(m, n, count);)
        carry -= subtract(m, n, count);
    from_limbs(m, product, length);
    return true;
}

#else

nc_int nc_multiply(NC_UNUSED nc_ref x, NC_UNUSED nc_int x_length, NC_UNUSED nc_ref y, NC_UNUSED nc_int y_length,
                   NC_UNUSED nc_ref product) {
    return false;
}

nc_int nc_multiply_montgomery(NC_UNUSED nc_ref x, NC_UNUSED nc_ref y, NC_UNUSED nc_ref modulus, NC_UNUSED nc_int length,
                              NC_UNUSED nc_long inverse, NC_UNUSED nc_ref product) {
    return false;
}

#endif
