#include "aot/module_info.hpp"

#include "aot/attributes.hpp"

namespace nanocoat {
namespace {

std::vector<std::string> read_unqualified_packages(ByteReader &in, const ConstantPool &pool) {
    std::vector<std::string> packages;
    for (int count = in.u2(); count > 0; count--) {
        std::string package = pool.package_name(in.u2());
        in.u2();
        if (in.take(2 * size_t{in.u2()}).empty())
            packages.push_back(std::move(package));
    }
    return packages;
}

void read_module(ByteReader in, const ConstantPool &pool, ModuleInfo &info) {
    in.take(6);                   // Name, flags and version.
    in.take(6 * size_t{in.u2()}); // Requirements.
    info.exports = read_unqualified_packages(in, pool);
    info.opens = read_unqualified_packages(in, pool);
    in.take(2 * size_t{in.u2()}); // Services used.
    for (int services = in.u2(); services > 0; services--) {
        const std::string service = pool.class_name(in.u2());
        for (int providers = in.u2(); providers > 0; providers--)
            info.provides.emplace_back(service, pool.class_name(in.u2()));
    }
}

} // namespace

ModuleInfo parse_module_info(std::string_view class_file) {
    ByteReader in(class_file);
    in.take(8);
    const ConstantPool pool(in);
    in.take(12); // A module has flags and a name, but no superclass, interfaces or members.
    ModuleInfo info;
    for_each_attribute(in, pool, [&](const std::string &name, ByteReader contents) {
        if (name == "Module")
            read_module(contents, pool, info);
        for (int count = name == "ModulePackages" ? contents.u2() : 0; count > 0; count--)
            info.packages.push_back(pool.package_name(contents.u2()));
    });
    return info;
}

} // namespace nanocoat
