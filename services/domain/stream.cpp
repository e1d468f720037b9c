#include "services/domain/stream.h"

#include "services/domain/descriptions.h"

#include <algorithm>

namespace tw {

QString Stream::tableName() const {
    const qsizetype start = table.indexOf('.') + 1;
    return table.mid(start, table.indexOf(' ', start) < 0 ? -1 : table.indexOf(' ', start) - start);
}

const QList<Stream>& allStreams() {
    static const QList<Stream> all = [] {
        QList<Stream> list = peopleStreams() + contentStreams() + automationStreams() + sideStreams() +
                             lineageStreams() + ruleStreams() + recordStreams();
        for (Stream& each : list) {
            if (each.name.isEmpty()) {
                each.name = streamName(each.kind);
            }
            if (each.table.isEmpty()) {
                each.table = "mirror." + each.name + "_rows";
            }
            each.columns.prepend(
                Columns().computed("kind", Tr::tr("Kind"), '\'' + kindName(each.kind) + '\'').as(Look::Kind).first());
            // A stream of records about other items has a kind of its own for each row.
            if (std::ranges::count(each.columns, "kind", &Column::key) > 1) {
                each.columns.removeFirst();
            }
        }
        return list;
    }();
    return all;
}

QList<const Stream*> syncedStreams() {
    QList<const Stream*> synced;
    for (const Stream& each : allStreams()) {
        if (each.fetcher != Fetcher::None && each.fetcher != Fetcher::Part) {
            synced << &each;
        }
    }
    return synced;
}

const Stream* findStream(const QString& name) {
    const auto found = std::ranges::find(allStreams(), name, &Stream::name);
    return found == allStreams().end() ? nullptr : &*found;
}

const Stream* findKind(const QString& kind) {
    const auto found = std::ranges::find(allStreams(), kind, [](const Stream& each) { return kindName(each.kind); });
    return found == allStreams().end() ? nullptr : &*found;
}

KindLook lookOf(const QString& kind) {
    const Stream* found = findKind(kind);
    return found != nullptr ? KindLook{found->singular, found->plural, found->icon} : lineageKinds().value(kind);
}

const Stream& stream(Kind kind) {
    return *std::ranges::find(allStreams(), kind, &Stream::kind);
}

QList<const Stream*> streams(const Kinds& kinds) {
    QList<const Stream*> found;
    for (const Kind kind : kinds) {
        found << &stream(kind);
    }
    return found;
}

} // namespace tw
