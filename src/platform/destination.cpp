#include "platform/destination.hpp"

#include "core/refusal.hpp"
#include "core/text.hpp"

namespace lifescope {

namespace fs = std::filesystem;

Destination::Destination(const fs::path& path) : file(path == "-" ? "/dev/stdout" : path) {
    constexpr int mostLinks = 40;
    for (int links = 0; links < mostLinks; ++links) {
        std::error_code error;
        fs::path folder = fs::absolute(file, error).parent_path();
        if (!error) folder = fs::weakly_canonical(folder, error);
        if (error) throw Refusal("cannot write {}: {}", path.string(), error.message());
        file = folder / file.filename();
        if (fs::equivalent(folder, "/dev/fd", error)) descriptor = parseNumber<int>(file.filename().string());
        if (descriptor || !fs::is_symlink(file, error)) return;
        file = folder / fs::read_symlink(file, error);
    }
    throw Refusal("cannot write {}: its links go round in a ring", path.string());
}

bool Destination::clashesWith(const Destination& other) const {
    std::error_code missing;
    // Two streams may well share a terminal.
    return file == other.file ||
           (fs::is_regular_file(file, missing) && fs::equivalent(file, other.file, missing));
}

}  // namespace lifescope
