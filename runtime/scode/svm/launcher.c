#include <nanocoat/scode/launcher.h>
#include <nanocoat/scode/machine.h>

#include <errno.h>

/* Twice what Sedona's VM has, since a frame here always has room for its method's deepest expression. */
#ifndef NC_SCODE_STACK_CELLS
#define NC_SCODE_STACK_CELLS 8192
#endif

int64_t sys_Sys_ticks(SedonaVM *vm, Cell *params);
Cell sys_Sys_sleep(SedonaVM *vm, Cell *params);

int64_t yieldNs;

/* Without an operating system, a C library need not have these. */
#ifdef __unix__
static bool change_folder(const char *path) { return chdir(path) == 0; }
static bool move_file(const char *from, const char *to) { return rename(from, to) == 0; }
#else
#define change_folder(path) (errno = ENOSYS, false)
#define move_file(from, to) (errno = ENOSYS, false)
#endif

static int print_usage(const char *program) {
    printf("usage:\n"
           "  %s [options] %s [<sab file>] [<Sedona main args>]\n"
           "  %s [options] --plat\n"
           "options:\n"
           "  --?       print this text\n"
           "  --ver     print the version\n"
           "  --home=d  work in the folder d\n"
           "  --plat    run kits.scode and app.sab, and restart when the app asks for it.\n"
           "            Files whose names add .stage replace them first.\n"
           "main args:\n"
           "  -ver      list the image's kits and their versions\n"
           "  -test     run all tests\n"
           "  -utest    run the tests whose names contain the next argument\n",
           program, nc_scode_rom ? "[<scode file>]" : "<scode file>", program);
    return 0;
}

static int print_version(void) {
#ifdef IS_BIG_ENDIAN
    const char *endian = "big";
#else
    const char *endian = "little";
#endif
    printf("\nSedona VM %s\nruntime:   NanoCoat\nendian:    %s\nblockSize: %d\nrefSize:   4\n\n", NC_SEDONA_VERSION,
           endian, SCODE_BLOCK_SIZE);
    return 0;
}

static void print_assertion(const char *location, uint16_t line) {
    printf("ASSERT FAILURE: %s [Line %d]\n", location, line);
}

static uint8_t *replace_image(SedonaVM *vm, size_t size) {
    free((void *)vm->codeBaseAddr);
    uint8_t *image = nc_scode_allocate(size);
    vm->codeBaseAddr = image;
    vm->codeSize = size;
    return image;
}

static int read_image(SedonaVM *vm, const char *name) {
    FILE *file = fopen(name, "rb");
    if (!file)
        return ERR_INPUT_FILE_NOT_FOUND;
    int error = ERR_CANNOT_READ_INPUT_FILE;
    /* A folder opens and has a size, but cannot be read. */
    const bool is_readable = fgetc(file) != EOF || !ferror(file);
    const long size = is_readable && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size >= 0 && size <= INT32_MAX && fseek(file, 0, SEEK_SET) == 0) {
        uint8_t *image = replace_image(vm, (size_t)size);
        error = !image ? ERR_MALLOC_IMAGE : fread(image, 1, vm->codeSize, file) == vm->codeSize ? 0 : error;
    }
    fclose(file);
    return error;
}

/* Loads the ROM's image if the name is null. It is copied, since scode may write to its own strings. */
static int load_image(SedonaVM *vm, const char *name) {
    if (!name) {
        uint8_t *image = replace_image(vm, nc_scode_rom->size);
        if (image)
            memcpy(image, nc_scode_rom->image, vm->codeSize);
        return image ? 0 : ERR_MALLOC_IMAGE;
    }
    const int error = read_image(vm, name);
    if (error)
        printf("Cannot load input file (%d): %s\n", error, name);
    return error;
}

static int run_to_end(SedonaVM *vm, const char *image_name) {
    int result = vmRun(vm);
    while (result == ERR_YIELD || result == ERR_HIBERNATE) {
        if (result == ERR_HIBERNATE) {
            printf("-- Simulated hibernate --\n");
        } else {
            Cell duration[2];
            nc_scode_set_wide(duration, (uint64_t)yieldNs);
            yieldNs = 0;
            sys_Sys_sleep(vm, duration);
        }
        result = vmResume(vm);
    }
    if (image_name && !vm->dataBaseAddr)
        printf("  image: %s\n", image_name);
    return result;
}

static int report_failure(int error) {
    printf("Cannot run VM (%d)\n", error);
    return error;
}

static int run_standalone(SedonaVM *vm, const char *image_name) {
    int result = load_image(vm, image_name);
    if (result)
        return result;
    const int64_t start = sys_Sys_ticks(vm, NULL);
    result = run_to_end(vm, image_name);
    if (result)
        return report_failure(result);
    printf("\nVM Completed\nTotal Time       = %lld ms\nAssert Successes = %u\nAssert Failures  = %u\n\n",
           (long long)(sys_Sys_ticks(vm, NULL) - start) / 1000000, vm->assertSuccesses, vm->assertFailures);
    if (vm->assertFailures == 0)
        printf("--\n-- All svm tests passed\n--\n");
    else
        printf("--\n-- %u TESTS FAILED!!!\n--\n", vm->assertFailures);
    /* An exit code has eight bits, and 256 failures must not look like none. */
    return vm->assertFailures < ERR_YIELD ? (int)vm->assertFailures : ERR_YIELD - 1;
}

static bool exists(const char *name) {
    FILE *file = fopen(name, "rb");
    if (file)
        fclose(file);
    return file != NULL;
}

static void take_staged(const char *staged, const char *name) {
    if (!exists(staged))
        return;
    printf("Moving %s to %s\n", staged, name);
    if (!move_file(staged, name))
        printf("Cannot move it: %s\n", strerror(errno));
}

/* A damaged upload must not replace an image that works, and neither must the app that came with it. */
static void take_update(SedonaVM *vm) {
    static const char staged_image[] = "kits.scode.stage";
    if (exists(staged_image) && (load_image(vm, staged_image) || nc_scode_check_image(vm))) {
        printf("Leaving %s and app.sab.stage where they are\n", staged_image);
        return;
    }
    take_staged(staged_image, "kits.scode");
    take_staged("app.sab.stage", "app.sab");
}

static int run_platform(SedonaVM *vm) {
    static const char *app = "app.sab";
    vm->args = &app;
    vm->argsLen = 1;
    printf("Running SVM in Platform Mode\n");
    for (;;) {
        take_update(vm);
        const char *image_name = nc_scode_rom && !exists("kits.scode") ? NULL : "kits.scode";
        int result = load_image(vm, image_name);
        if (result)
            return result;
        result = run_to_end(vm, image_name);
        if (result == 0) {
            printf("Quitting\n");
            return 0;
        }
        if (result != ERR_RESTART)
            return report_failure(result);
        printf("Restarting VM\n\n");
    }
}

/* With an image in the ROM, the first word may as well be the app's name. */
static bool names_image(const char *word) {
    const char *extension = strrchr(word, '.');
    return word[0] != '-' && (!nc_scode_rom || (extension && strcmp(extension, ".scode") == 0));
}

/* `vm->args` has room for all the words. */
static int obey(SedonaVM *vm, int argc, char **argv) {
    bool is_platform = false;
    const char *image_name = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--?") == 0 || strcmp(argv[i], "--help") == 0)
            return print_usage(argv[0]);
        if (strcmp(argv[i], "--ver") == 0)
            return print_version();
        if (strcmp(argv[i], "--plat") == 0) {
            is_platform = true;
        } else if (strncmp(argv[i], "--home=", strlen("--home=")) == 0) {
            if (!change_folder(argv[i] + strlen("--home="))) {
                printf("%s: %s\n", argv[i], strerror(errno));
                return ERR_INPUT_FILE_NOT_FOUND;
            }
        } else if (!image_name && names_image(argv[i])) {
            image_name = argv[i];
        } else {
            vm->args[vm->argsLen++] = argv[i];
        }
    }
    print_version();
    if (is_platform)
        return run_platform(vm);
    if (image_name || nc_scode_rom)
        return run_standalone(vm, image_name);
    print_usage(argv[0]);
    return ERR_INPUT_FILE_NOT_FOUND;
}

int nc_scode_launch(int argc, char **argv) {
    const char **arguments = calloc((size_t)argc + 1, sizeof *arguments);
    SedonaVM vm = {.stackBaseAddr = calloc(NC_SCODE_STACK_CELLS, sizeof(Cell)),
                   .stackMaxSize = NC_SCODE_STACK_CELLS * sizeof(Cell),
                   .args = arguments,
                   .onAssertFailure = print_assertion,
                   .nativeTable = nativeTable,
                   .call = vmCall};
    const int result = arguments && vm.stackBaseAddr ? obey(&vm, argc, argv) : report_failure(ERR_MALLOC_STACK);
    vmRelease(&vm);
    free((void *)vm.codeBaseAddr);
    free(vm.stackBaseAddr);
    free(arguments);
    fflush(stdout);
    return result;
}
