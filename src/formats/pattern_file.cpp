#include "formats/pattern_file.hpp"

#include <zlib.h>

#include "core/cell_algebra.hpp"
#include "core/text.hpp"
#include "formats/reading.hpp"
#include "formats/writing.hpp"
#include "platform/atomic_file.hpp"

namespace lifescope {
namespace {

using Writer = void (*)(Writing&, const World&);

constexpr auto writers = std::to_array<Named<Writer>>(
    {{".rle", writeRle}, {".cells", writePlaintext}, {".lif", writeLife106}, {".mc", writeMacrocell}});

bool isGzipped(const std::filesystem::path& path) {
    return folded(path.extension().string()) == ".gz";
}

std::optional<Writer> writerFor(const std::filesystem::path& path) {
    if (namesStandardOutput(path)) return writeRle;
    return valueIn(writers, folded((isGzipped(path) ? path.stem() : path).extension().string()));
}

PatternFile read(auto open, std::string_view name, Bytes memoryLimit, FileRule rule,
                 const Progress& progress) {
    std::optional<TextSource> source;
    try {
        source.emplace(open());
        Reading reading(*source, memoryLimit, rule, progress);
        readerFor(source->head())(reading);
        return reading.finish();
    } catch (const Refusal& refusal) {
        if (!source || source->lineNumber() == 0) throw Refusal("{}: {}", name, refusal.what());
        throw Refusal("{}, line {}: {}", name, source->lineNumber(), refusal.what());
    }
}

}  // namespace

PatternFile readPatternFile(const std::string& path, const Progress& progress, FileRule rule,
                            Bytes memoryLimit) {
    return read([&] { return TextSource::open(path, progress); }, path == "-" ? "standard input" : path,
                memoryLimit, rule, progress);
}

PatternFile readPatternText(std::string_view text, std::string_view name, Bytes memoryLimit) {
    const Progress unwatched;
    return read([&] { return TextSource::over(text); }, name, memoryLimit, FileRule::needed, unwatched);
}

bool namesPatternFormat(const std::filesystem::path& path) {
    return writerFor(path).has_value();
}

void requireFormatFor(const Rule& rule, const std::filesystem::path& path) {
    if (const auto writer = writerFor(path);
        rule.states > 2 && (writer == writePlaintext || writer == writeLife106))
        throw Refusal(
            "cannot write {}: that format cannot hold the {} states of {}; use .rle or .mc, or a rule of two "
            "states",
            path.string(), rule.states, rule.text());
}

void writePatternFile(const std::filesystem::path& path, const World& world, const Progress& progress) {
    const auto writer = writerFor(path);
    if (!writer)
        throw Refusal("cannot write {}: its name must end in .rle, .cells, .lif or .mc, with or without .gz",
                      path.string());
    requireFormatFor(world.rule, path);
    if (writer != writeMacrocell) {
        if (const auto failure =
                failureOf([&] { world.cells.requireExpandsWithin(limits::patternMemory()); }))
            throw Refusal("cannot write {}: {}", path.string(), *failure);
    }
    AtomicFile file(path);
    // Mode T passes the bytes through. Level 1 is five times as fast as zlib's default, for a tenth more
    // bytes.
    std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(
        gzdopen(duplicate(file.descriptor()), isGzipped(path) ? "wb1" : "wbT"), gzclose_w);
    if (!stream) file.fail();
    Writing out(
        [&](std::string_view text) {
            if (gzfwrite(text.data(), 1, text.size(), stream.get()) != text.size()) file.fail();
        },
        progress);
    (*writer)(out, world);
    out.flush();
    if (gzclose_w(stream.release()) != Z_OK) file.fail();
    file.commit();
}

std::string rleText(const World& world) {
    return textFrom([&](Writing& out) { writeRle(out, world); });
}

std::string clipboardText(const Cells& cells, const Rule& rule) {
    const bool fewTiles = cells.tree() != nullptr && cells.tree()->memoryAsTiles() <= limits::clipboard.count;
    const Cells near = fewTiles ? centred(cells) : cells;
    return textFrom([&](Writing& out) {
        if (near.expandsWithin(limits::clipboard))
            writeBareRle(out, *near.expanded(), rule, {});
        else
            writeMacrocell(out, {.rule = rule, .cells = near});
    });
}

}  // namespace lifescope
