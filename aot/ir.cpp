#include "aot/ir.hpp"

#include <array>
#include <map>

namespace nanocoat::ir {

Type type_of(char letter) {
    switch (letter) {
    case 'J':
        return Type::Long;
    case 'F':
        return Type::Float;
    case 'D':
        return Type::Double;
    case 'L':
    case '[':
        return Type::Ref;
    case 'V':
        return Type::Void;
    default:
        return Type::Int;
    }
}

std::string_view c_type(Type type) {
    constexpr std::array names = {"nc_int", "nc_long", "nc_float", "nc_double", "nc_ref", "void"};
    return names.at(static_cast<size_t>(type));
}

std::string_view element_name(Element element) {
    constexpr std::array names = {"int", "long", "float", "double", "ref", "byte", "char", "short", "boolean"};
    return names.at(static_cast<size_t>(element));
}

char element_letter(Element element) { return std::string_view("IJFDLBCSZ").at(static_cast<size_t>(element)); }

const std::vector<Handler> &Function::handlers_of(const Block &block) const {
    static const std::vector<Handler> none;
    return block.region < 0 ? none : regions[static_cast<size_t>(block.region)];
}

std::vector<Loop> find_loops(const Function &function) {
    std::map<uint32_t, uint32_t> last_by_header;
    for (uint32_t i = 0; i < function.blocks.size(); i++)
        for (const uint32_t target : function.blocks[i].successors())
            if (target <= i && function.blocks[i].instructions.front().op != Op::Caught)
                last_by_header[target] = i;
    std::vector<Loop> loops;
    loops.reserve(last_by_header.size());
    for (const auto &[header, last] : last_by_header)
        loops.push_back({header, last});
    return loops;
}

} // namespace nanocoat::ir
