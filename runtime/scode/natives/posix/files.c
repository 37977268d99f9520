/* sys::FileStore.
 *
 * An app is saved by opening its file in mode "w", writing, and flushing once. So that a crash or a full disk cannot
 * leave half of it, such a file is written under another name. It takes the place of the old one when it is first
 * flushed, closed or asked for by name, if all has gone well until then. */
#include "../native.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>

typedef struct open_file {
    FILE *stream;
    bool was_writing;
    /* These are set until the file has taken its place. */
    char *name;
    char *target;
    char *draft;
    struct open_file *next_draft;
} open_file;

static open_file *drafts;

static void sync_folder_of(const char *path) {
    char *copy = strdup(path);
    const int folder = copy ? open(dirname(copy), O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(copy);
}

static void forget_names(open_file *file) {
    free(file->name);
    free(file->target);
    free(file->draft);
    file->name = file->target = file->draft = NULL;
}

static void forget_draft(open_file *file) {
    open_file **link = &drafts;
    while (*link != file)
        link = &(*link)->next_draft;
    *link = file->next_draft;
    forget_names(file);
}

/* Returns whether all that was written is now under the file's name. */
static bool flush(open_file *file) {
    if (!file->draft)
        return fflush(file->stream) == 0;
    if (fflush(file->stream) != 0 || ferror(file->stream) || fsync(fileno(file->stream)) != 0 ||
        rename(file->draft, file->target) != 0)
        return false;
    sync_folder_of(file->target);
    forget_draft(file);
    return true;
}

/* Returns the name, after bringing the file of that name up to date. */
static const char *settled(SedonaVM *vm, Cell name) {
    for (open_file *file = drafts; file; file = file->next_draft) {
        if (strcmp(file->name, string(vm, name)) == 0) {
            flush(file);
            break;
        }
    }
    return string(vm, name);
}

static void make_folders_for(const char *name) {
    char *path = strdup(name);
    for (char *slash = path ? strchr(path, '/') : NULL; slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    free(path);
}

static FILE *open_stream(const char *name, int flags, const char *mode) {
    const int descriptor = open(name, flags | O_CLOEXEC, 0666);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && !stream)
        close(descriptor);
    return stream;
}

static FILE *open_to_replace(open_file *file, const char *name) {
    struct stat old;
    const bool exists = stat(name, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || access(name, W_OK) != 0))
        return open_stream(name, O_WRONLY, "wb");
    file->name = strdup(name);
    file->target = exists ? realpath(name, NULL) : strdup(name);
    if (!file->name || !file->target || asprintf(&file->draft, "%s.partial", file->target) < 0) {
        file->draft = NULL;
        forget_names(file);
        return NULL;
    }
    /* One that a crash left behind. */
    unlink(file->draft);
    FILE *stream = open_stream(file->draft, O_WRONLY | O_CREAT | O_EXCL, "wb");
    if (!stream) {
        /* Where no file can be made, as among the kernel's settings, writing in place is all that can be meant. */
        const bool is_fixed = exists && (errno == EACCES || errno == EPERM || errno == ENOENT);
        forget_names(file);
        return is_fixed ? open_stream(name, O_WRONLY | O_TRUNC, "wb") : NULL;
    }
    if (exists)
        fchmod(fileno(stream), old.st_mode & 0777);
    file->next_draft = drafts;
    drafts = file;
    return stream;
}

Cell sys_FileStore_doOpen(NATIVE_PARAMETERS) {
    const char *mode = params[1].aval;
    if (!params[0].aval || !mode || strlen(mode) != 1 || !strchr("rwm", *mode))
        return nullCell;
    const char *name = settled(vm, params[0]);
    open_file *file = nc_scode_allocate(sizeof *file);
    if (!file)
        return nullCell;
    if (*mode != 'r')
        make_folders_for(name);
    file->stream = *mode == 'r'   ? open_stream(name, O_RDONLY, "rb")
                   : *mode == 'm' ? open_stream(name, O_RDWR | O_CREAT, "r+b")
                                  : open_to_replace(file, name);
    if (file->stream)
        return nc_scode_address_cell(file);
    printf("Cannot open %s: %s\n", name, strerror(errno));
    free(file);
    return nullCell;
}

/* C needs a seek between reading and writing, and scode does not. */
static FILE *stream_for(open_file *file, bool is_writing) {
    if (file->was_writing != is_writing)
        fseek(file->stream, 0, SEEK_CUR);
    file->was_writing = is_writing;
    return file->stream;
}

Cell sys_FileStore_doRead(NATIVE_PARAMETERS) {
    const int byte = params[0].aval ? fgetc(stream_for(params[0].aval, false)) : EOF;
    return number(byte == EOF ? -1 : byte);
}

Cell sys_FileStore_doReadBytes(NATIVE_PARAMETERS) {
    FILE *stream = params[0].aval ? stream_for(params[0].aval, false) : NULL;
    const int32_t length = params[3].ival;
    if (!stream || feof(stream) || ferror(stream))
        return negOneCell;
    return number(length > 0 ? (int64_t)fread(nc_scode_bytes(vm, params + 1, length), 1, (size_t)length, stream) : 0);
}

Cell sys_FileStore_doWrite(NATIVE_PARAMETERS) {
    return number(params[0].aval && fputc(params[1].ival, stream_for(params[0].aval, true)) != EOF);
}

Cell sys_FileStore_doWriteBytes(NATIVE_PARAMETERS) {
    const int32_t length = params[3].ival;
    if (!params[0].aval || length <= 0)
        return number(params[0].aval && length == 0);
    return number(fwrite(nc_scode_bytes(vm, params + 1, length), (size_t)length, 1, stream_for(params[0].aval, true)) ==
                  1);
}

Cell sys_FileStore_doTell(NATIVE_PARAMETERS) {
    const open_file *file = params[0].aval;
    return number(file ? ftell(file->stream) : -1);
}

Cell sys_FileStore_doSeek(NATIVE_PARAMETERS) {
    const open_file *file = params[0].aval;
    return number(file && fseek(file->stream, params[1].ival, SEEK_SET) == 0);
}

Cell sys_FileStore_doFlush(NATIVE_PARAMETERS) {
    if (params[0].aval)
        flush(params[0].aval);
    return nullCell;
}

Cell sys_FileStore_doFsync(NATIVE_PARAMETERS) {
    open_file *file = params[0].aval;
    if (file && flush(file))
        fsync(fileno(file->stream));
    return nullCell;
}

Cell sys_FileStore_doClose(NATIVE_PARAMETERS) {
    open_file *file = params[0].aval;
    if (!file)
        return falseCell;
    const bool is_flushed = flush(file);
    if (file->draft) {
        printf("ERROR: Cannot write %s, which is left as it was\n", file->name);
        unlink(file->draft);
        forget_draft(file);
    }
    const bool is_closed = fclose(file->stream) == 0;
    free(file);
    return number(is_flushed && is_closed);
}

Cell sys_FileStore_doSize(NATIVE_PARAMETERS) {
    struct stat file;
    return number(params[0].aval && stat(settled(vm, params[0]), &file) == 0 ? file.st_size : -1);
}

Cell sys_FileStore_rename(NATIVE_PARAMETERS) {
    return number(rename(settled(vm, params[0]), settled(vm, params[1])) == 0);
}

Cell sys_FileStore_remove(NATIVE_PARAMETERS) { return number(remove(settled(vm, params[0])) == 0 || errno == ENOENT); }
