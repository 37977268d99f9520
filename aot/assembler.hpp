#pragma once

#include "aot/bytecode.hpp"
#include "shared-tables/descriptor.hpp"

namespace nanocoat {

constexpr const char *object_descriptor = "Ljava/lang/Object;";
constexpr const char *string_descriptor = "Ljava/lang/String;";

/// The class that boxes a primitive, such as java/lang/Integer for "I".
std::string box_class(std::string_view primitive);

/// A method that the translator writes itself.
struct SyntheticMethod {
    MethodRecord record;
    Code code;
};

/// Writes the bytecode of one synthetic method.
class Assembler {
public:
    using Label = uint32_t;

    Assembler(uint32_t flags, std::string name, const std::string &descriptor);

    const MethodType &type() const { return type_; }

    void emit(Opcode opcode, LinkPtr link = nullptr, int32_t operand = 0);
    void push_int(int32_t value);
    void push_string(std::string text);
    /// Pushes the Class for any descriptor, primitives and void included.
    void push_class(const std::string &descriptor);
    void load_this();
    /// Counts from the first declared parameter.
    void load_parameter(size_t index);
    void call_static(std::string owner, std::string name, std::string descriptor);
    void call_virtual(std::string owner, std::string name, std::string descriptor);
    void call_constructor(std::string owner, std::string descriptor);
    /// Pushes the uninitialised object twice, ready for its constructor's arguments.
    void start_new(std::string class_name);
    /// Pushes an array whose elements `push_element` pushes in turn.
    void push_array(const std::string &element_class, size_t length, const std::function<void(size_t)> &push_element);
    /// Turns the value on the stack into another type: by a cast, boxing, unboxing or widening, or by dropping it.
    void convert(const std::string &from, const std::string &to);
    void return_value();

    Label new_label();
    void jump(Opcode opcode, Label label);
    void place(Label label);

    SyntheticMethod finish();

private:
    void widen(char from, char to);
    void unbox(const std::string &from, const std::string &to);

    SyntheticMethod method_;
    MethodType type_;
    std::vector<int32_t> parameter_locals_;
    std::vector<uint32_t> labels_;
};

} // namespace nanocoat
