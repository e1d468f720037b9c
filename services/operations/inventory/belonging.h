#pragma once

#include "services/domain/codec.h"
#include "services/domain/login.h"
#include "services/domain/timing.h"

namespace tw {

/// The names of the parts of an inventory, as the journal stores them. parts.cpp defines each part.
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

/// One thing that is attached to an item, such as a task or a subscription, and is in neither the item's file nor its
/// columns.
struct Belonging {
    QString part;
    /// The task, subscription, member and so on. For permissions or tags, the item that has them.
    ItemRef item;
    QString name;
    /// The name of the view that this is attached to. Empty if it is attached to the item itself.
    QString view;
    /// Matches a belonging with its copy on a recreated item. Empty for a belonging that every item has.
    QString key;
    /// This belonging cannot be recreated, though others of the same part can.
    bool isLost = false;

    // What is needed to recreate the belonging. Each part uses some of these members.
    Values values;
    Timing timing;
    Rules rules;
    /// Tags or, for a Pulse metric, the fields that it uses. Empty for a metric that may use any field.
    QStringList tags;

    /// An identifier that is unique within one inventory.
    QString identity() const { return part + ' ' + item.id; }
    /// The host, port and account of a connection or of its password.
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
