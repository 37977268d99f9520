// A ROM cannot spin classes at run time, so what the JVM links through bootstrap methods is written here as plain
// bytecode. Each dynamic instruction becomes a static call with the same effect on the stack.
#pragma once

#include "aot/assembler.hpp"
#include "aot/constant_pool.hpp"

#include <deque>
#include <map>

namespace nanocoat {

struct SyntheticClass {
    /// Without methods.
    ClassRecord record;
    std::vector<SyntheticMethod> methods;
};

/// Lowers the dynamic instructions of one class, the host, and gathers what that adds.
class Lowering {
public:
    explicit Lowering(const ClassRecord &host) : host_(host) {}

    LinkPtr lower_call_site(const ConstantPtr &site);
    /// For a method type, a method handle or a dynamic constant.
    LinkPtr lower_constant(const ConstantPtr &constant);
    /// Returns the same link unless the method is signature polymorphic.
    LinkPtr lower_call(const LinkPtr &method);

    std::vector<SyntheticMethod> &host_methods() { return host_methods_; }
    std::deque<SyntheticClass> &classes() { return classes_; }

private:
    Assembler start_host_method(std::string_view purpose, const std::string &descriptor);
    LinkPtr add_host_method(Assembler &out);
    SyntheticClass &add_class(std::string_view purpose);
    /// A getter for a value that is computed once, on first use.
    LinkPtr add_lazy_value(const std::string &descriptor, const std::function<void(Assembler &)> &compute);

    LinkPtr lower_lambda(const Constant &site);
    LinkPtr lower_concatenation(const Constant &site);
    LinkPtr lower_record_method(const Constant &site);
    LinkPtr lower_pattern_switch(const Constant &site);
    LinkPtr lower_bootstrapped_call(const Constant &site);
    LinkPtr lower_var_handle(const Link &method);
    LinkPtr lower_method_handle(const Link &method);

    void push_boxed(Assembler &out, const ConstantPtr &constant);
    void push_method_handle(Assembler &out, HandleKind kind, const Link &member) const;
    void push_bootstrap_result(Assembler &out, const Constant &dynamic);

    const ClassRecord &host_;
    size_t next_number_ = 0;
    std::vector<SyntheticMethod> host_methods_;
    std::deque<SyntheticClass> classes_;
    std::map<ConstantPtr, LinkPtr> getter_by_constant_;
    std::map<std::string, LinkPtr> adapter_by_signature_;
};

/// The bootstrap method's static argument, checked to be of the kind. Throws Error otherwise.
const Constant &argument_of(const Constant &site, size_t index, Constant::Kind kind);
const Link &plain_argument_of(const Constant &site, size_t index, Link::Kind kind);

} // namespace nanocoat
