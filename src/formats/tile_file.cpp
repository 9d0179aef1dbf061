#include "formats/tile_file.hpp"

#include <fstream>

#include "platform/atomic_file.hpp"
#include "platform/memory.hpp"

namespace lifescope {
namespace {

struct Record {
    Coordinate y;
    /// A column needs only 55 bits, so the digit is added to the highest byte.
    Coordinate xAndDigit;
    Pattern::Tile rows;
};
constexpr int digitShift = 56;
static_assert(sizeof(Record) == 528 && std::endian::native == std::endian::little);

constexpr std::size_t recordsAtOnce = 512;

}  // namespace

void writeTileFile(const std::filesystem::path& path, const Pattern& cells) {
    AtomicFile file(path);
    std::vector<Record> records;
    for (auto tile = cells.tiles().begin(); tile != cells.tiles().end(); records.clear()) {
        for (; tile != cells.tiles().end() && records.size() < recordsAtOnce; ++tile)
            records.push_back(
                {tile->first.y, tile->first.x + (Coordinate{tile->first.digit} << digitShift), tile->second});
        file.write({reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)});
    }
    file.commit();
}

Pattern readTileFile(const std::filesystem::path& path, const Progress& progress) {
    const std::uint64_t bytes = std::filesystem::file_size(path);
    const std::uint64_t count = bytes / sizeof(Record);
    if (Bytes{count * Pattern::bytesPerTile.count} > usableMemory())
        throw Refusal("its cells need more memory than this machine has");
    const Rect indices =
        Rect::centred({2 * coordinateLimit, 2 * coordinateLimit}).coarsened(Pattern::tileSize);
    std::ifstream file(path, std::ios::binary);
    Pattern cells;
    for (std::uint64_t done = 0; done * sizeof(Record) < bytes; ++done) {
        if (done % recordsAtOnce == 0)
            progress.report(static_cast<double>(done) / static_cast<double>(count + 1));
        Record record{};
        const bool whole = static_cast<bool>(file.read(reinterpret_cast<char*>(&record), sizeof record));
        const Coordinate digit = ((record.xAndDigit >> (digitShift - 1)) + 1) >> 1;
        const Point place{record.xAndDigit - (std::clamp<Coordinate>(digit, 0, mostDigits) << digitShift),
                          record.y};
        if (!whole || digit < 0 || digit >= mostDigits || !indices.contains(place))
            throw Refusal("{} is damaged", path.filename().string());
        cells.add({place.y, place.x, static_cast<int>(digit)}, record.rows);
    }
    return cells;
}

}  // namespace lifescope
