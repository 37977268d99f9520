// Finds what is reachable, and what each variable, field, parameter and result may hold, in one fixed point.
//
// It is optimistic: everything starts out unreachable and empty, and grows only on evidence. So a branch on a flag that
// nothing sets is dead, a call on a class that nothing instantiates has no target, and neither keeps any code. A method
// is scanned again whenever a cell that it has read grows.
#pragma once

#include "rom-merge/construction.hpp"
#include "rom-merge/interpreter.hpp"

#include <set>
#include <unordered_set>

namespace nanocoat {

/// A string constant, or the class of a class literal, that the program may use.
template <typename What> struct Mention {
    What what;
    /// The class whose code or initialiser has it.
    Class *by;
    const Method *from;
};

class OpenWorld;

class Analysis {
public:
    Analysis(Program &program, const Target &target);

    Program &program() { return program_; }
    Heap &heap() { return heap_; }

    /// Scans until nothing changes. Returns whether there was anything to do.
    bool run();

    // Ways to keep things from outside the code.

    /// Makes the method reachable with any arguments, and with its class initialised if it is static.
    void add_root(Method &method, const Reason &reason);
    /// The same for reflection, which calls a virtual method on any receiver and makes an instance for a constructor.
    void make_callable(Method &method, const Reason &reason);
    /// Takes the field to be read, and written with any value.
    void open_field(Field &field, const Reason &reason);
    void instantiate(Class &type, const Reason &reason);
    void initialize(Class &type, const Reason &reason);
    void make_live(Class &type, const Reason &reason);
    /// Lets proxies have the interface.
    void add_proxy_interface(Class &interface, const Reason &reason);
    void enable(const std::string &feature);

    // Results, which are final once nothing is left to keep.

    /// A feature is on if a rule or an option has enabled it. So is the C name of each reachable native method.
    bool has_feature(const std::string &feature) const { return features_.contains(feature); }
    /// Whether the program could tell if synchronized methods took no locks.
    bool observes_locks() const {
        return has_feature("nc_thread_start") || has_feature("nc_monitor_is_held") || has_feature("nc_monitor_notify");
    }
    /// Whether it is built with --profile-generate.
    bool counts_for_profile() const { return has_feature("nc_count"); }
    const std::vector<Method *> &methods() const { return methods_; }
    const std::vector<Object *> &objects() const { return objects_; }
    const std::vector<Mention<std::string>> &strings() const { return strings_; }
    const std::vector<Mention<Class *>> &class_literals() const { return class_literals_; }
    const std::vector<Class *> &live_classes() const { return live_classes_; }
    /// Code that does not verify against the whole program.
    const std::vector<std::string> &problems() const { return problems_; }
    Selector &selector(Class &receiver, Method &method, const Method *caller);

    /// Null unless the program is an open ROM or a module.
    OpenWorld *open_world() const { return open_world_.get(); }
    /// Before anything else is reachable.
    void open();
    /// Whether modules may add receivers to it. Its calls then select by key, and not through the packed table.
    bool is_open(const Selector &selector) const { return selector.receiver->is_shared || program_.is_module(); }

private:
    friend class MethodFlow;
    friend class OpenWorld;

    /// Lets the method have any arguments.
    void generalize(Method &method);

    /// What is known of a value that has only been declared with the descriptor.
    Value declared_value(const std::string &descriptor);
    /// What is known of a value that has been assigned to something with the descriptor.
    Value assigned_value(const Value &value, const std::string &descriptor);
    Class *verified_type(const std::string &descriptor);

    const Value &read(Cell &cell, Method &reader);
    void join(Cell &cell, const Value &value);
    void follow(Cell &leader, Cell &follower);
    void enqueue(Method &method);
    void reach(Method &method, const Reason &reason);
    void check_constraints(const Method &method);
    void add_instance(Class &supertype, Class &type);
    void add_target(Selector &selector, Class &type, const Method *caller);
    /// A virtual call needs both a caller and an instance. This blames whichever came last.
    static Reason reason_to_select(const Method *caller, const Class &receiver);
    /// Puts the message into the image.
    void reach_failure(const Failure &failure);
    void mark_read(Field &field, const Method *reader);
    /// The value of what a field holds in the image. These put an object that it refers to into the image.
    Value image_value(const Field &field, int64_t bits, Class *holder_class, const Method *from);
    Value image_reference(int64_t bits, Class *holder_class, const Method *from);
    void reach_object(Object &object, Class *by, const Method *from);
    void scan_object(Object &object, const Method *from);

    Program &program_;
    Heap heap_;
    Interpreter interpreter_;
    Constructions constructions_{program_};
    /// Those that are taken never to be seen unset, for as long as each object has its constructor run.
    std::vector<Field *> constructed_fields_;
    std::deque<Method *> queue_;
    std::vector<std::pair<Object *, const Method *>> unscanned_objects_;
    bool has_changed_ = false;
    std::map<std::pair<const Class *, const Method *>, Selector> selectors_;
    std::set<std::pair<const Cell *, const Method *>> subscriptions_;
    std::set<std::pair<const Object *, const Class *>> mentions_;
    std::unordered_map<std::string, Class *> verified_types_;
    std::set<std::string> features_;
    std::multimap<std::string, Method *> facts_;

    std::vector<Method *> methods_;
    std::vector<Object *> objects_;
    std::vector<Mention<std::string>> strings_;
    std::vector<Mention<Class *>> class_literals_;
    std::vector<Class *> live_classes_;
    std::vector<std::string> problems_;
    std::shared_ptr<OpenWorld> open_world_;
};

/// Whether the JVM must tell the method which class calls it.
bool is_caller_sensitive(const Method &method);

/// False for facts, and for the C functions that are not declared as throwing.
bool can_throw(const Method &method);

/// What a call of a native method without a C function does.
Failure unbound_failure(const Method &method);

} // namespace nanocoat
