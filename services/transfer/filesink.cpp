#include "services/transfer/filesink.h"

#include "services/core/text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QTemporaryFile>
#include <QtConcurrentRun>

namespace tw {
namespace {

constexpr qsizetype headBytes = 16;
/// A zip file's last record can be followed by a comment of 64 KB.
constexpr qsizetype tailBytes = 66'000;

class FileSink : public Sink {
public:
    FileSink(PathChooser choosePath, bool keepsCopy) : m_choosePath(std::move(choosePath)), m_keepsCopy(keepsCopy) {}

    void restart() override {
        m_file.reset();
        m_head.clear();
        m_tail.clear();
    }

    bool take(const QByteArray& bytes) override {
        m_tail = bytes.size() >= tailBytes ? bytes.last(tailBytes) : (m_tail + bytes).right(tailBytes);
        if (m_file) {
            write(bytes);
        } else if ((m_head += bytes).size() >= headBytes) {
            open();
        }
        return true;
    }

    /// Returns the file, which is not in its place yet.
    WholeFile& finish() {
        static const QList<std::pair<QByteArray, QByteArray>> ends{
            {"PK", "PK\x05\x06"}, {"%PDF", "%%EOF"}, {"\x89PNG", "IEND"}};
        if (m_head.isEmpty() || std::ranges::any_of(ends, [this](const auto& each) {
                return m_head.startsWith(each.first) && !m_tail.contains(each.second);
            })) {
            throw Error(Fault::Broken, Tr::tr("The file arrived empty or cut short, and was not saved. Try again."));
        }
        if (!m_file) {
            open();
        }
        return *m_file;
    }

    const QString& path() const { return m_path; }
    QString pathOfCopy() const { return m_copy->fileName(); }

private:
    void open() {
        m_path = m_path.isEmpty() ? m_choosePath(m_head) : m_path;
        m_file.emplace(m_path);
        if (m_keepsCopy) {
            // If it cannot be opened, `write` says so.
            std::ignore = m_copy.emplace(QFileInfo(m_path).dir().filePath(".tabwarden-XXXXXX")).open();
        }
        write(m_head);
        m_head.truncate(headBytes);
    }

    void write(const QByteArray& bytes) {
        m_file->write(bytes);
        if (m_copy && (m_copy->write(bytes) != bytes.size() || !m_copy->flush())) {
            throw Error(Fault::Storage, Tr::tr("Cannot write a temporary copy of %1, which is needed to check the "
                                               "file: %2. Free some disk space, and try again.")
                                            .arg(m_path, m_copy->errorString()));
        }
    }

    PathChooser m_choosePath;
    QString m_path;
    std::optional<WholeFile> m_file;
    /// Whether to write a second copy for checking, since the file cannot be read before it is committed.
    bool m_keepsCopy;
    std::optional<QTemporaryFile> m_copy;
    QByteArray m_head;
    QByteArray m_tail;
};

} // namespace

Task<QString> saveReply(Session* session, Request request, PathChooser choosePath, FileChecker check) {
    const auto sink = std::make_shared<FileSink>(std::move(choosePath), check != nullptr);
    request.sink = sink;
    co_await session->send(request);
    WholeFile& file = sink->finish();
    if (check) {
        const QFuture<void> checking = QtConcurrent::run(check, sink->pathOfCopy());
        co_await checking;
    }
    file.commit();
    co_return sink->path();
}

QString safeFileName(const QString& name) {
    static const QRegularExpression forbidden(R"([<>:"/\\|?*\p{Cc}\p{Cf}])");
    static const QRegularExpression edges(R"(^[\s.]+|[\s.]+$)");
    static const QRegularExpression reserved(R"(^(con|prn|aux|nul|com\d|lpt\d)(\.|$))",
                                             QRegularExpression::CaseInsensitiveOption);
    const QList<uint> start = QString(name).replace(forbidden, "_").toUcs4().mid(0, 60);
    const QString safe =
        QString::fromUcs4(reinterpret_cast<const char32_t*>(start.constData()), start.size()).remove(edges);
    return safe.isEmpty() || safe.contains(reserved) ? '_' + safe : safe;
}

QString FreshPaths::in(const QString& folder, const QString& name, const QString& suffix) {
    return named(folder, safeFileName(name), suffix);
}

QString FreshPaths::named(const QString& folder, const QString& name, const QString& suffix) {
    QDir().mkpath(folder);
    for (int copy = 1;; ++copy) {
        const QString path =
            QDir(folder).filePath(name + (copy == 1 ? QString() : QString(" (%1)").arg(copy)) + '.' + suffix);
        if (!m_given.contains(folded(path)) && !QFileInfo::exists(path)) {
            m_given << folded(path);
            return path;
        }
    }
}

} // namespace tw
