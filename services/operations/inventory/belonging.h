#pragma once

#include "services/domain/codec.h"
#include "services/domain/login.h"
#include "services/domain/timing.h"

namespace tw {

/// The names of the parts of an inventory, which the journal stores. parts.cpp says what each is.
namespace part {

inline const QString alert = "alert";
inline const QString alertPlace = "alert_place";
inline const QString connection = "connection";
inline const QString customView = "custom_view";
inline const QString flowTask = "flow_task";
inline const QString grant = "grant";
inline const QString groupSet = "group_set";
inline const QString label = "label";
inline const QString member = "member";
inline const QString membership = "membership";
inline const QString metric = "pulse_metric";
inline const QString password = "password";
inline const QString reader = "reader";
inline const QString rules = "rules";
inline const QString subscription = "subscription";
inline const QString tags = "tags";
inline const QString task = "task";

} // namespace part

/// One thing that hangs on an item, and is in neither its file nor its own columns.
struct Belonging {
    QString part;
    /// The task, subscription, member and so on; or the holder of these rules or tags.
    ItemRef item;
    QString name;
    /// The name of the view that it hangs on. Empty if it hangs on the item itself.
    QString view;
    /// The same for a belonging and for its copy on an item that was made again. Empty if every item has one like it.
    QString key;
    /// This one cannot be made again, though others of its part can.
    bool isLost = false;

    // What is needed to make it again. Each part uses some of these.
    Values values;
    Timing timing;
    Rules rules;
    /// Of a Pulse metric, its fields; none if it may use any.
    QStringList tags;

    /// Unique in one inventory.
    QString identity() const { return part + ' ' + item.id; }
    /// Of a connection or a password.
    Login login() const { return {values[field::serverAddress], values[field::serverPort], values[field::userName]}; }

    void code(Codec& codec) {
        codec("part", part);
        codec.item(item);
        codec("called", name);
        codec("view", view);
        codec("key", key);
        codec("lost", isLost);
        codec.columns(values, item.kind());
        codec("timing", timing);
        codec("rules", rules);
        codec("tags", tags);
    }
};

/// The `Belonging::key` of a connection, or of its embedded password.
inline QString loginKey(const QString& part, const Login& login) {
    return part + ' ' + Login{login.host, {}, login.user}.key();
}

} // namespace tw
