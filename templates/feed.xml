<?xml version="1.0" encoding="utf-8"?>
{% set home = address ~ language ~ "/" %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language }}">
<id>{{ home }}</id>
<title>{{ site_title }}</title>
<subtitle>{{ t("site.description") }}</subtitle>
<link href="{{ home }}"/>
<link rel="self" href="{{ home }}feed.xml"/>
<author><name>{{ site_title }}</name></author>
<updated>{{ (posts | map(attribute="front.date") | list + posts | map(attribute="front.date_modified") | select | list) | max if posts else league.as_of }}T00:00:00Z</updated>
{% for post in posts %}
<entry>
<id>{{ home }}posts/{{ post.slug }}/</id>
<title>{{ post.title }}</title>
<link href="{{ address }}{{ post.language }}/posts/{{ post.slug }}/" hreflang="{{ post.language }}"/>
<published>{{ post.front.date }}T00:00:00Z</published>
<updated>{{ post.front.date_modified or post.front.date }}T00:00:00Z</updated>
{% for author in post.front.author %}
<author><name>{{ author.name }}</name></author>
{% endfor %}
<summary xml:lang="{{ post.language }}">{{ post.description }}</summary>
{% for category in post.front.categories %}
<category term="{{ category }}"/>
{% endfor %}
</entry>
{% endfor %}
</feed>
