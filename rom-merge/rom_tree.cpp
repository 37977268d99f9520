#include "rom-merge/rom_tree.hpp"

#include "rom-merge/gdb_script.hpp"
#include "rom-merge/rom_tables.hpp"
#include "rom-merge/units.hpp"
#include "shared-tables/layout.hpp"
#include "shared-tables/library_writer.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace nanocoat {
namespace {

/// Each library, cut down to what the ROM has of it.
class KeptLibraries {
public:
    explicit KeptLibraries(const Rom &rom) {
        Program &program = rom.analysis.program();
        std::unordered_map<const ClassRecord *, std::vector<const Method *>> methods;
        for (const Method *method : rom.methods)
            methods[method->source].push_back(method);
        for (const Program::Source &source : program.sources())
            if (source.type && (source.type->is_live || methods.contains(&source.record)))
                add_class(source, methods[&source.record]);
        for (const Resource &resource : rom.rules.resources())
            if (resource.library)
                writer_for(*resource.library)
                    .add_resource(resource.name, resource.library->read_resource(resource.name));
    }

    void write(FileSet &files) const {
        for (const auto &[folder, writer] : writers_)
            files.merge(writer.sources());
    }

    std::vector<std::string> folders() const {
        std::vector<std::string> list;
        list.reserve(first_of_name_.size());
        for (const auto &[lower_case, info] : first_of_name_)
            list.push_back(library_folder(info));
        return list;
    }

private:
    /// Two libraries of one name share a folder, even if the names differ in case. No class is taken from both.
    LibraryWriter &writer_for(const LibraryReader &library) {
        const std::string key = boost::to_lower_copy(library_folder(library.info()));
        return writers_.try_emplace(key, first_of_name_.try_emplace(key, library.info()).first->second).first->second;
    }

    void add_class(const Program::Source &source, const std::vector<const Method *> &methods) {
        const ClassRecord &whole = source.record;
        LibraryWriter &writer = writer_for(*source.library);
        ClassRecord kept = {whole.flags, whole.name, whole.super, whole.interfaces, whole.attributes, {}, {}};
        std::set<std::pair<std::string_view, std::string_view>> used;
        for (const Field &field : source.type->fields)
            if (field.is_read || field.is_written)
                used.emplace(field.record.name, field.record.descriptor);
        std::ranges::copy_if(whole.fields, std::back_inserter(kept.fields), [&](const FieldRecord &field) {
            return used.contains({field.name, field.descriptor});
        });
        for (const Method *method : methods) {
            const Body &body = method->code->body;
            kept.methods.emplace_back(method->record).body = [&body] { return body; };
            if (fragments_.emplace(&writer, body.fragment).second)
                writer.add_fragment({method->library->read_c_text(body.fragment), ""});
        }
        std::ranges::sort(kept.methods, {},
                          [](const MethodRecord &method) { return std::tie(method.name, method.descriptor); });
        writer.add_class(kept);
    }

    std::map<std::string, LibraryInfo> first_of_name_;
    std::map<std::string, LibraryWriter> writers_;
    std::set<std::pair<const LibraryWriter *, std::string>> fragments_;
};

/// Whether it calls the C function of one of the application's native methods.
bool calls_c(const Unit &unit) {
    bool is_found = false;
    const auto visit = [&](const Instance &instance) {
        for (const Binding &binding : instance.bindings)
            for (const Arm &arm : binding.arms)
                if (const Method *target = arm.route.target)
                    is_found |= target->kind == Method::Kind::Native && target->owner->is_application();
    };
    for (const Method *function : unit.functions)
        for_each_instance(function->plan->root, visit);
    return is_found;
}

std::string rom_cmake_lists(const Rom &rom, const MergeOptions &options, std::vector<Unit> units) {
    // The longest to compile go first, so that no core is left waiting at the end.
    std::ranges::stable_sort(units, std::greater(), &Unit::weight);
    std::string hot;
    std::string cold;
    std::set<std::string> callers_of_c;
    for (const Unit &unit : units) {
        (unit.is_hot ? hot : cold) += "\n        " + unit.file_name;
        if (unit.is_hot && rom.analysis.has_feature("C API") && calls_c(unit))
            callers_of_c.insert(unit.file_name);
    }
    return fmt::format(
        "nanocoat_add_program(\n    NAME {}\n    TUNING {}\n    HOT{}\n    COLD{}\n    TABLES {}.c data.c{})\n",
        options.name, options.tuning(), hot, cold, options.source_set,
        callers_of_c.empty() ? "" : fmt::format("\n    CALLERS_OF_C {}", fmt::join(callers_of_c, " ")));
}

std::string top_cmake_lists(const Rom &rom, const Stage &stage, const std::string &rom_folder,
                            const std::vector<std::string> &libraries) {
    std::string text =
        fmt::format("# A NanoCoat ROM tree, format {}. It builds anywhere, with CMake and a C11 compiler alone.\n{}",
                    library_format_version, stage.cmake_preamble());
    // The objects go where no program's name can be.
    text += fmt::format("project(nanocoat_rom C)\n\nset(NANOCOAT_SYSTEM {})\nset(NANOCOAT_SOURCES\n    {})\n"
                        "set(NANOCOAT_FIRMWARE {})\n{}include(runtime/runtime.cmake)\n{}add_subdirectory({} .rom)\n\n"
                        "option(NANOCOAT_LIBRARIES \"Also compile what the ROM has of each library on its own\" "
                        "OFF)\nif(NANOCOAT_LIBRARIES)\n",
                        rom.target().system_name(), fmt::join(stage.sources, "\n    "), fmt::join(stage.firmware, " "),
                        stage.settings, stage.late_settings, rom_folder);
    for (const std::string &folder : libraries)
        text += fmt::format("    add_subdirectory({})\n", folder);
    return text + "endif()\n";
}

/// Returns the folders of the libraries. Without those, only the fragments are needed.
std::vector<std::string> write_libraries(const Rom &rom, const MergeOptions &options, FileSet &files) {
    if (options.has_libraries) {
        const KeptLibraries libraries(rom);
        libraries.write(files);
        return libraries.folders();
    }
    for (const Method *method : rom.methods)
        if (const auto [file, is_new] = files.try_emplace(entry_path(method->code->body.fragment)); is_new)
            file->second = method->library->read_c_text(method->code->body.fragment);
    return {};
}

} // namespace

FileSet write_rom_tree(const Rom &rom, const MergeOptions &options, Stage stage) {
    const std::string folder = options.rom_folder();
    const std::vector<Unit> units = partition(rom);
    const Image image(rom);
    const Metadata metadata = write_metadata(rom);
    FileSet files = std::move(stage.files);
    ObjectSymbols objects;
    for (const Unit &unit : units)
        files[folder + "/" + unit.file_name] = write_unit(rom, unit, objects);
    std::string &tables = files[fmt::format("{}/{}.c", folder, options.source_set)];
    std::string &data = files[folder + "/data.c"];
    tables = write_rom_tables(rom, image, metadata, objects);
    data = write_rom_data(rom, image, metadata, objects);
    if (options.product() != ProductKind::Executable && !rom.target().is_bare) {
        tables += write_static_slots(rom);
        data += write_constant_slots(objects);
    }
    if (options.generates_profile)
        data += write_profile_heading(options.profile_file, rom.layout.classes(), rom.methods);
    if (rom.is_debug && !rom.analysis.program().is_module())
        write_gdb_script(rom, options.data_folder, folder, files);
    files[folder + "/CMakeLists.txt"] = rom_cmake_lists(rom, options, units);
    const std::vector<std::string> libraries = write_libraries(rom, options, files);
    files["CMakeLists.txt"] = top_cmake_lists(rom, stage, folder, libraries);
    return files;
}

} // namespace nanocoat
