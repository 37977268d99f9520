/* JNI's functions for classes, calls and fields. */
#include "binding.h"

static nc_type_code code_of(jclass type) { return (nc_type_code)nc_java_jni_code_of(nc_jni_required(type)); }

jclass nc_jni_DefineClass(NC_JNI_ENV, const char *name, NC_UNUSED jobject loader, NC_UNUSED const jbyte *bytes,
                          NC_UNUSED jsize size) {
    NC_RETURN_FROM_JAVA(jclass, (nc_java_jni_define_class(NC_JNI_ADDRESS(name)), NULL));
}

jclass nc_jni_FindClass(NC_JNI_ENV, const char *name) {
    NC_RETURN_FROM_JAVA(jclass, nc_jni_local(nc_java_jni_find_class(NC_JNI_ADDRESS(name))));
}

jclass nc_jni_GetSuperclass(NC_JNI_ENV, jclass type) {
    NC_RETURN_FROM_JAVA(jclass, nc_jni_local(nc_java_jni_superclass(nc_jni_required(type))));
}

jobject nc_jni_GetModule(NC_JNI_ENV, jclass type) {
    NC_RETURN_FROM_JAVA(jobject, nc_jni_local(nc_java_jni_module(nc_jni_required(type))));
}

jclass nc_jni_GetObjectClass(NC_JNI_ENV, jobject object) {
    NC_RETURN_FROM_JAVA(jclass, nc_jni_local(nc_java_class_of((nc_int)nc_type_code_of(nc_jni_required(object)))));
}

jboolean nc_jni_IsAssignableFrom(NC_JNI_ENV, jclass subtype, jclass supertype) {
    NC_RETURN_FROM_JAVA(jboolean, nc_is_subtype(code_of(subtype), code_of(supertype)));
}

static bool is_instance(nc_ref object, jclass type) { return !object || nc_is_instance(object, code_of(type)); }

jboolean nc_jni_IsInstanceOf(NC_JNI_ENV, jobject object, jclass type) {
    NC_RETURN_FROM_JAVA(jboolean, is_instance(nc_jni_object(object), type));
}

jobject nc_jni_AllocObject(NC_JNI_ENV, jclass type) {
    NC_RETURN_FROM_JAVA(jobject, nc_jni_local(nc_java_jni_allocate(nc_jni_required(type))));
}

#define DEFINE_LOOKUP(function, find, is_static)                                                                       \
    jmethodID function(NC_JNI_ENV, jclass type, const char *name, const char *descriptor) {                            \
        NC_RETURN_FROM_JAVA(jmethodID, (uintptr_t)find(nc_jni_required(type), NC_JNI_ADDRESS(name),                    \
                                                       NC_JNI_ADDRESS(descriptor), is_static));                        \
    }
DEFINE_LOOKUP(nc_jni_GetMethodID, nc_java_jni_method, false)
DEFINE_LOOKUP(nc_jni_GetStaticMethodID, nc_java_jni_method, true)
DEFINE_LOOKUP(nc_jni_GetFieldID, nc_java_jni_field, false)
DEFINE_LOOKUP(nc_jni_GetStaticFieldID, nc_java_jni_field, true)

jmethodID nc_jni_FromReflectedMethod(NC_JNI_ENV, jobject member) {
    NC_RETURN_FROM_JAVA(jmethodID, (uintptr_t)nc_java_jni_from_reflected(nc_jni_required(member)));
}

jfieldID nc_jni_FromReflectedField(JNIEnv *env, jobject member) { return nc_jni_FromReflectedMethod(env, member); }

jobject nc_jni_ToReflectedMethod(NC_JNI_ENV, NC_UNUSED jclass type, jmethodID member, NC_UNUSED jboolean is_static) {
    NC_RETURN_FROM_JAVA(jobject, nc_jni_local(nc_java_jni_to_reflected(NC_JNI_ADDRESS(member))));
}

jobject nc_jni_ToReflectedField(JNIEnv *env, jclass type, jfieldID member, jboolean is_static) {
    return nc_jni_ToReflectedMethod(env, type, member, is_static);
}

/* Calls */

/* One of the two is null. */
typedef struct arguments {
    va_list *list;
    const jvalue *array;
} arguments;

static nc_long next_primitive(arguments *from, char letter) {
    const jvalue *value = from->array ? from->array++ : NULL;
    switch (letter) {
    case 'Z':
        return (value ? value->z : (jboolean)va_arg(*from->list, int)) != 0;
    case 'B':
        return value ? value->b : (jbyte)va_arg(*from->list, int);
    case 'C':
        return value ? value->c : (jchar)va_arg(*from->list, int);
    case 'S':
        return value ? value->s : (jshort)va_arg(*from->list, int);
    case 'I':
        return value ? value->i : va_arg(*from->list, jint);
    case 'J':
        return value ? value->j : va_arg(*from->list, jlong);
    case 'F':
        return nc_float_bits(value ? value->f : (jfloat)va_arg(*from->list, double));
    default:
        return nc_double_bits(value ? value->d : va_arg(*from->list, double));
    }
}

static jobject next_reference(arguments *from) { return from->array ? from->array++->l : va_arg(*from->list, jobject); }

/* The two arrays that nc_invoke reads are on the stack, where the collector sees the references. */
static NC_NOINLINE nc_long invoke(nc_int callable, nc_ref receiver, const char *parameters, arguments *from) {
    const size_t words = NC_ARGUMENT_WORDS(strlen(parameters) + 1);
    nc_long references[words];
    nc_long primitives[words];
    int reference_count = 0;
    int primitive_count = 0;
    if (receiver)
        NC_ELEMENT(ref, references, reference_count++) = NC_PACK(receiver);
    for (const char *letter = parameters; *letter; letter++) {
        if (*letter == 'L')
            NC_ELEMENT(ref, references, reference_count++) = NC_PACK(nc_jni_object(next_reference(from)));
        else
            NC_ELEMENT(long, primitives, primitive_count++) = next_primitive(from, *letter);
    }
    return nc_invoke(callable, (nc_ref)references, (nc_ref)primitives);
}

enum dispatch { BY_RECEIVER, AS_NAMED, ON_NEW_OBJECT };

static nc_long dispatch_call(jobject subject, enum dispatch dispatch, jmethodID method, arguments *from) {
    nc_check_depth();
    nc_ref receiver = method->flags & NC_JNI_IS_STATIC ? NC_NULL : nc_jni_required(subject);
    if (dispatch == ON_NEW_OBJECT)
        receiver = nc_java_jni_allocate(receiver);
    if (dispatch == AS_NAMED && method->flags & NC_JNI_IS_ABSTRACT)
        nc_java_throw_abstract();
    /* The callable after a virtual method's own is for that very method. */
    const nc_int callable = (nc_int)method->place + (dispatch == AS_NAMED && method->flags & NC_JNI_IS_VIRTUAL);
    const nc_long result = invoke(callable, receiver, method->parameters, from);
    return dispatch == ON_NEW_OBJECT ? nc_address_of(receiver) : result;
}

static nc_long call_for_bits(jobject subject, enum dispatch dispatch, jmethodID method, arguments *from) {
    NC_RETURN_FROM_JAVA(nc_long, dispatch_call(subject, dispatch, method, from));
}

static jobject call_for_Object(jobject subject, enum dispatch dispatch, jmethodID method, arguments *from) {
    NC_RETURN_FROM_JAVA(jobject, nc_jni_local(nc_object_at(dispatch_call(subject, dispatch, method, from))));
}

#define call_for_Boolean (jboolean) call_for_bits
#define call_for_Byte (jbyte) call_for_bits
#define call_for_Char (jchar) call_for_bits
#define call_for_Short (jshort) call_for_bits
#define call_for_Int (jint) call_for_bits
#define call_for_Long call_for_bits
#define call_for_Float(...) nc_float_of_bits((nc_int)call_for_bits(__VA_ARGS__))
#define call_for_Double(...) nc_double_of_bits(call_for_bits(__VA_ARGS__))

/* `keep` and `give` hold the result and return it, unless there is none. */
#define DEFINE_THREE_WAYS(type, name, call, dispatch, keep, give, ...)                                                 \
    type nc_jni_##name(NC_JNI_ENV, __VA_ARGS__, jmethodID method, ...) {                                               \
        va_list list;                                                                                                  \
        va_start(list, method);                                                                                        \
        keep call(subject, dispatch, method, &(arguments){.list = &list});                                             \
        va_end(list);                                                                                                  \
        give;                                                                                                          \
    }                                                                                                                  \
    type nc_jni_##name##V(NC_JNI_ENV, __VA_ARGS__, jmethodID method, va_list given) {                                  \
        va_list list;                                                                                                  \
        va_copy(list, given);                                                                                          \
        keep call(subject, dispatch, method, &(arguments){.list = &list});                                             \
        va_end(list);                                                                                                  \
        give;                                                                                                          \
    }                                                                                                                  \
    type nc_jni_##name##A(NC_JNI_ENV, __VA_ARGS__, jmethodID method, const jvalue *array) {                            \
        keep call(subject, dispatch, method, &(arguments){.array = array});                                            \
        give;                                                                                                          \
    }
#define DEFINE_CALLS(T, type, call, keep, give)                                                                        \
    DEFINE_THREE_WAYS(type, Call##T##Method, call, BY_RECEIVER, keep, give, jobject subject)                           \
    DEFINE_THREE_WAYS(type, CallStatic##T##Method, call, BY_RECEIVER, keep, give, jclass subject)                      \
    DEFINE_THREE_WAYS(type, CallNonvirtual##T##Method, call, AS_NAMED, keep, give, jobject subject,                    \
                      NC_UNUSED jclass owner)
#define DEFINE_CALLS_FOR_VALUE(unused, T, type) DEFINE_CALLS(T, type, call_for_##T, type result =, return result)

NC_JNI_VALUES(DEFINE_CALLS_FOR_VALUE, )
DEFINE_CALLS(Void, void, call_for_bits, (void), return )
DEFINE_THREE_WAYS(jobject, NewObject, call_for_Object, ON_NEW_OBJECT, jobject result =, return result, jclass subject)

/* Fields */

static nc_ref holder_of(jobject object, jfieldID field) {
    return field->flags & NC_JNI_IS_STATIC ? NC_NULL : nc_jni_required(object);
}

static void order(jfieldID field) {
    if (NC_UNLIKELY(field->flags & NC_JNI_IS_VOLATILE))
        nc_full_fence();
}

static jobject get_reference(nc_ref holder, jfieldID field) {
    return nc_jni_local(nc_unpack(nc_get_volatile_int(holder, field->place)));
}

static void put_reference(nc_ref holder, jfieldID field, nc_ref value) {
    nc_put_release_int(holder, field->place, nc_pack(value));
    nc_mark_card(holder, field->place);
}

#define GET_Object(holder) get_reference(holder, field)
#define GET_Boolean(holder) nc_get_volatile_byte(holder, field->place)
#define GET_Byte GET_Boolean
#define GET_Char(holder) nc_get_volatile_short(holder, field->place)
#define GET_Short GET_Char
#define GET_Int(holder) nc_get_volatile_int(holder, field->place)
#define GET_Long(holder) nc_get_volatile_long(holder, field->place)
#define GET_Float(holder) nc_float_of_bits(GET_Int(holder))
#define GET_Double(holder) nc_double_of_bits(GET_Long(holder))

#define PUT_Object(holder, value) put_reference(holder, field, nc_jni_object(value))
#define PUT_Boolean(holder, value) PUT_Byte(holder, (value)&1)
#define PUT_Byte(holder, value) nc_put_release_byte(holder, field->place, value)
#define PUT_Char(holder, value) nc_put_release_short(holder, field->place, value)
#define PUT_Short PUT_Char
#define PUT_Int(holder, value) nc_put_release_int(holder, field->place, value)
#define PUT_Long(holder, value) nc_put_release_long(holder, field->place, value)
#define PUT_Float(holder, value) PUT_Int(holder, nc_float_bits(value))
#define PUT_Double(holder, value) PUT_Long(holder, nc_double_bits(value))

#define DEFINE_ACCESS(unused, T, type)                                                                                 \
    type nc_jni_Get##T##Field(NC_JNI_ENV, jobject object, jfieldID field) {                                            \
        NC_RETURN_FROM_JAVA(type, GET_##T(holder_of(object, field)));                                                  \
    }                                                                                                                  \
    void nc_jni_Set##T##Field(NC_JNI_ENV, jobject object, jfieldID field, type value) {                                \
        NC_RUN_IN_JAVA((PUT_##T(holder_of(object, field), value), order(field)));                                      \
    }                                                                                                                  \
    type nc_jni_GetStatic##T##Field(JNIEnv *env, jclass owner, jfieldID field) {                                       \
        return nc_jni_Get##T##Field(env, owner, field);                                                                \
    }                                                                                                                  \
    void nc_jni_SetStatic##T##Field(JNIEnv *env, jclass owner, jfieldID field, type value) {                           \
        nc_jni_Set##T##Field(env, owner, field, value);                                                                \
    }
NC_JNI_VALUES(DEFINE_ACCESS, )
