/* What vmRun, vmResume and vmCall return, beside what scode itself does. */
#ifndef NANOCOAT_SCODE_ERRORCODES_H
#define NANOCOAT_SCODE_ERRORCODES_H

/* Starting again does not help with these. The second range is scode's, for an app that it cannot load. */
#define ERR_MIN_UNRECOVERABLE_SCODE 1
#define ERR_MAX_UNRECOVERABLE_SCODE 39
#define ERR_MIN_UNRECOVERABLE_APP 40
#define ERR_MAX_UNRECOVERABLE_APP 99

#define ERR_MALLOC_IMAGE 1
#define ERR_MALLOC_STACK 2
#define ERR_MALLOC_STATIC_DATA 3
#define ERR_INPUT_FILE_NOT_FOUND 4
#define ERR_CANNOT_READ_INPUT_FILE 5
#define ERR_BAD_IMAGE_MAGIC 6
#define ERR_BAD_IMAGE_VERSION 7
#define ERR_BAD_IMAGE_BLOCK_SIZE 8
#define ERR_BAD_IMAGE_REF_SIZE 9
#define ERR_BAD_IMAGE_CODE_SIZE 10
#define ERR_UNKNOWN_OPCODE 11
#define ERR_MISSING_NATIVE 12
#define ERR_BAD_IMAGE_STRUCTURE 13

/* Faults of a running program. */
#define ERR_NULL_POINTER 100
#define ERR_STACK_OVERFLOW 101
#define ERR_INVALID_METHOD_PARAMS 102
#define ERR_DIVISION_BY_ZERO 103
#define ERR_BAD_VIRTUAL_CALL 104
#define ERR_OUT_OF_WINDOWS 105
#define ERR_NATIVE_EXCEPTION 106

/* Requests to the bootstrap code. */
#define ERR_YIELD 253
#define ERR_RESTART 254
#define ERR_HIBERNATE 255

#endif
